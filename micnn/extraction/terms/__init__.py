"""The terms of each population and type, as in Table 6 of Wang et al. (2016)."""
