"""The scripts and styles that reports and the studio share: plain modules, with no build step."""
