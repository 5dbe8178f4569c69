"""The canvas: the sample and its fit, and the gestures that edit them."""
