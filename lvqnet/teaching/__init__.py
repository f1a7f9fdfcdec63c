"""The network view: one sample's forward pass, single updates, and training in motion."""
