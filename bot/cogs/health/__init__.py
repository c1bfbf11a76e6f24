"""`/condition`, Heal, and the rolls that are due, such as Critical Wounds."""
