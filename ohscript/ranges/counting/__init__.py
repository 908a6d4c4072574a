"""All the hands of a `tree`: `table` for hold'em and Omaha, `ordered` for the other games."""
