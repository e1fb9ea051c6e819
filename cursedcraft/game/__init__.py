"""Controls, rules, editing and sound. Nothing here sees a device, and only sound sees a clock."""
