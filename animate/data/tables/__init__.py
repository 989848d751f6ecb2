"""Tables as people save them. Each line is accounted for, and no doubt is settled in silence."""
