"""A window for one model, in which it scores files and typed cases."""
