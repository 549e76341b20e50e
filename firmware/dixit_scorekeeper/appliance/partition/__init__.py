"""The check and the repair of the games' partition, before it is mounted.

docs/image-building.md describes the steps. A sound partition needs only `check`, `ext4`
and `saves`.
"""
