"""Networks, data and runs: the numbers that everything else makes or draws."""
