"""What each learner adds to the canvas, besides its hypothesis."""
