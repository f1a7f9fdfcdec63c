"""Pictures. Each function takes `ax=`, returns the Axes, and never calls `show`."""
