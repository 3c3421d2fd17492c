/**
 * Starts mlx_lm.server with the few changes that Kohana needs and its flags do not offer. They lean on the insides of
 * the pinned version, and the tests against the real server cover each.
 */
export const LAUNCHER = `
import hmac, os
from dataclasses import replace
from mlx_lm import server, tokenizer_utils, utils

KEY = ("Bearer " + os.environ.pop("KOHANA_MLX_KEY")).encode()


def around(owner, name):
    def install(replacement):
        original = getattr(owner, name)
        setattr(owner, name, lambda *args, **kwargs: replacement(original, *args, **kwargs))
    return install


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
    request.side = self.body.get("side", False)
    request.in_call = self.body.get("in_call")
    request.barred = self.body.get("barred")
    return request


# The prompt holds its own opening token. Two segments have it cached as soon as it is read, so Stop does not lose it.
def tokenize(self, tokenizer, request, args):
    self.prompt_cache.frozen = request.side
    args.in_call = request.in_call
    barred = tokenizer.encode(request.barred or "", add_special_tokens=False)
    if len(barred) == 1:
        args.logits.logit_bias = {barred[0]: -1e4}
    prompt = tokenizer.encode(request.prompt, add_special_tokens=False)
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


# A side request would push the conversation out of a cache of one.
@around(server.LRUPromptCache, "insert_cache")
def keep_conversation(original, self, *args, **kwargs):
    if not self.frozen:
        original(self, *args, **kwargs)


# A prompt that is cached to its very end leaves nothing to read, which kills the server's worker.
@around(server.LRUPromptCache, "fetch_nearest_cache")
def leave_last_token(original, self, model, tokens):
    cache, rest = original(self, model, tokens)
    if rest:
        return cache, rest
    cache, rest = original(self, model, tokens[:-1])
    return cache, rest + tokens[-1:]


# Its Llama reads rope_theta from the top level only, and with the default a long chat decays.
@around(utils, "load_config")
def lift_rope_theta(original, *args, **kwargs):
    config = original(*args, **kwargs)
    theta = (config.get("rope_parameters") or {}).get("rope_theta")
    if theta and not config.get("rope_theta"):
        config["rope_theta"] = theta
    return config


server.main()
`;
