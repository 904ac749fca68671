"""Our own senses: one network rates each open move in turn, by where the lanes lead from it."""
