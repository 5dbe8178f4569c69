"""Reading and writing tables and scenes."""
