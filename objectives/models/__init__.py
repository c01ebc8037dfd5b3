"""Real models on a sentence. They supply logits and the core scores them; only `backend` imports PyTorch."""
