"""Cards and rulebooks as PDFs and images. No Django."""
