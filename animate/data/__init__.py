"""Where the points come from: formulas, tables and arrays."""
