from .hand_batch import HandBatch as HandBatch
