"""How pictures look and what they say: themes, sizes, words and fonts."""
