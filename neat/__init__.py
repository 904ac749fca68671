"""NEAT (Stanley and Miikkulainen, 2002): evolves a network's shape along with its weights."""
