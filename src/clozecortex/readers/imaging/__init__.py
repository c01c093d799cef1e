"""Study tables, BIDS folders, BOLD, confounds and atlases."""
