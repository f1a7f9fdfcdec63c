"""The network view: a forward pass, hand calculations, training in motion, and the playground."""
