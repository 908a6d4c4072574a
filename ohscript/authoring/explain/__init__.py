"""Why a formula acts as it does in one spot, and why a rule did not fire."""
