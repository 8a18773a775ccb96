"""Judging attributes, one by one or in sets. The `select` filter and the tab both come here."""
