"""Scripts that the build runs in the page's own Python, under Node.js."""
