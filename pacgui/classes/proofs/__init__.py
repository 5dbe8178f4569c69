"""Both halves of each VC proof, and the reasons why labelings fail."""
