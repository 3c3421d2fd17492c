import { CONSTRAINTS } from './launcher-constraints.ts';

/**
 * Starts mlx_lm.server with the few changes that Kohana needs and its flags do not offer. They lean on the insides of
 * the pinned version, and the tests against the real server cover each.
 */
export const LAUNCHER = `
import hmac, os, socket
from dataclasses import replace
from mlx_lm import server, tokenizer_utils, utils

KEY = ("Bearer " + os.environ.pop("KOHANA_MLX_KEY")).encode()


def around(owner, name):
    def install(replacement):
        original = getattr(owner, name)
        setattr(owner, name, lambda *args, **kwargs: replacement(original, *args, **kwargs))
    return install


# The HTTP server looks up its own name as it binds, which can stall for 35 s on macOS.
socket.getfqdn = lambda name="": name or "localhost"


# The server has no key of its own, and any web page can post to a loopback port.
@around(server.APIHandler, "parse_request")
def require_key(original, self):
    if not original(self):
        return False
    if hmac.compare_digest(self.headers.get("Authorization", "").encode(), KEY):
        return True
    self.send_error(401)
    return False


# Text goes out as written. The server would drop what follows a <think> inside a file, and a reply's first space.
server.make_text_state_machine = lambda *_: server.TextStateMachine()
tokenizer_utils.BPEStreamingDetokenizer._maybe_trim_space = lambda self, text: text


@around(server.APIHandler, "handle_text_completions")
def read_own_fields(original, self):
    request = original(self)
    request.own = self.body
    return request


# The prompt holds its own opening token. Two segments have it cached as soon as it is read, so Stop does not lose it.
def tokenize(self, tokenizer, request, args):
    own = request.own
    self.prompt_cache.side = own.get("side")
    args.in_call = own.get("in_call")
    try:
        args.masks = [masking(tokenizer, own["constraint"])] if "constraint" in own else []
        if "weigh" in own:
            vocabulary_of(tokenizer)
    except Exception as error:
        raise ValueError(f"Constraint: {error}")
    args.top_logprobs = own.get("weigh", 0)
    barred = tokenizer.encode(own.get("barred", ""), add_special_tokens=False)
    if len(barred) == 1:
        args.logits.logit_bias = {barred[0]: -1e4}
    prompt = tokenizer.encode(request.prompt, add_special_tokens=False) + own.get("reply_tokens", [])
    segments = [part for part in (prompt[:-1], prompt[-1:]) if part]
    return prompt, segments, ["assistant"] * len(segments), "normal", None


server.ResponseGenerator._tokenize = tokenize


# Sampling changes one token after a call's opener: looking at the very latest token would stall the GPU's pipeline.
@around(server, "_make_sampler")
def switch_in_call(original, args, tokenizer):
    sampler = original(args, tokenizer)
    if not args.in_call:
        return sampler
    opener = args.in_call["opener"]
    in_call = original(replace(args, sampling=replace(args.sampling, **args.in_call["sampling"])), tokenizer)
    pending, written = [], []

    def sample(logprobs):
        nonlocal sampler
        if sampler is not in_call and len(pending) == 2:
            written.append(pending[0].item())
            if opener in tokenizer.decode(written[-len(opener) :]):
                sampler = in_call
        pending[:] = pending[-1:] + [sampler(logprobs)]
        return pending[-1]

    return sample


# A side request would push the conversation out of a cache of one, so each fixed prefix has a cache of its own.
SIDE_BYTES, LONGEST_SIDE = 1.5e9, 8192
side_caches = {}


def cache_for(conversation):
    if conversation.side is None:
        return conversation
    cache = side_caches.pop(conversation.side, None)
    side_caches[conversation.side] = server.LRUPromptCache(1) if cache is None else cache
    return side_caches[conversation.side]


@around(server.LRUPromptCache, "insert_cache")
def keep_conversation(original, self, model, tokens, *args, **kwargs):
    if self.side is None or len(tokens) <= LONGEST_SIDE:
        original(cache_for(self), model, tokens, *args, **kwargs)
    while sum(cache.nbytes for cache in side_caches.values()) > SIDE_BYTES:
        del side_caches[next(iter(side_caches))]


# A prompt that is cached to its very end leaves nothing to read, which kills the server's worker.
@around(server.LRUPromptCache, "fetch_nearest_cache")
def leave_last_token(original, self, model, tokens):
    cache, rest = original(cache_for(self), model, tokens)
    if rest:
        return cache, rest
    cache, rest = original(cache_for(self), model, tokens[:-1])
    return cache, rest + tokens[-1:]


# Its Llama reads rope_theta from the top level only, and with the default a long chat decays.
@around(utils, "load_config")
def lift_rope_theta(original, *args, **kwargs):
    config = original(*args, **kwargs)
    theta = (config.get("rope_parameters") or {}).get("rope_theta")
    if theta and not config.get("rope_theta"):
        config["rope_theta"] = theta
    return config

${CONSTRAINTS}

server.main()
`;
