"""The built-in network, and how it is trained."""
