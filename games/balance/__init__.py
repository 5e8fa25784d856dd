"""The games behind a balance report: who plays them, what is counted, and their replays."""
