from .environment import Environment as Environment, aec_env as aec_env
