"""A checked rulebook to functions; state, the machine and the trace."""
