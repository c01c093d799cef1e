"""The cache, safe writing, doubts and threads: the plumbing under every other part."""
