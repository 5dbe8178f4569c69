"""Each class as a space: its parameters, its handles, and what its consistent members agree on."""
