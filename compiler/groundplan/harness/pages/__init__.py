"""Web pages that show plans and demonstrations."""
