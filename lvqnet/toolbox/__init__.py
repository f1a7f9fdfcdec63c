"""The public door: `Network`, its settings, the helpers, and all checking of input."""
