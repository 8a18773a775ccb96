"""The models of OneR and RIPPER."""
