"""The IV paper's team (2.2): a controller that merges reports and gives orders, and its members."""
