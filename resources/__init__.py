"""Examples, lessons and icons that ship with pacgui."""
