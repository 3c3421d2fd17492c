/**
 * The launcher's part for constraints: llguidance masks the logits for a schema or a grammar, and a request that weighs
 * choices gets the likeliest next tokens with their bytes.
 */
export const CONSTRAINTS = `
import functools, importlib, json
import mlx.core as mx
import numpy as np


@functools.cache
def vocabulary_of(tokenizer):
    # It may have been installed since this process began.
    importlib.invalidate_caches()
    from llguidance.hf import from_tokenizer

    return from_tokenizer(tokenizer._tokenizer, eos_token=sorted(tokenizer.eos_token_ids))


def masking(tokenizer, constraint):
    vocabulary = vocabulary_of(tokenizer)
    from llguidance import LLMatcher, grammar_from

    if "grammar" in constraint:
        grammar = grammar_from("gbnf", constraint["grammar"])
    else:
        one_line = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        grammar = LLMatcher.grammar_from_json_schema(json.dumps(constraint["schema"]), defaults=one_line)
    matcher = LLMatcher(vocabulary, grammar, log_level=0)
    if matcher.is_error():
        raise ValueError(matcher.get_error())
    has_begun = False

    def mask(tokens, logits):
        nonlocal has_begun
        if has_begun:
            matcher.consume_token(tokens[-1].item())
        has_begun = True
        bits = np.frombuffer(matcher.compute_bitmask(), np.uint8)
        allowed = np.unpackbits(bits, count=logits.shape[-1], bitorder="little").astype(bool)
        return mx.where(mx.array(allowed), logits, -mx.inf)

    return mask


# Before the others, so that a penalty sees only what is allowed.
@around(server, "_make_logits_processors")
def add_mask(original, args):
    return args.masks + original(args)


@around(server, "_format_top_logprobs")
def add_bytes(original, logprobs, count, tokenizer):
    if count <= 0:
        return ()
    vocabulary = vocabulary_of(tokenizer)
    spelled = lambda id: [] if id in tokenizer.eos_token_ids else list(vocabulary.decode_bytes([id]))
    likeliest = original(logprobs, min(count, vocabulary.vocab_size), tokenizer)
    known = [one for one in likeliest if one["id"] < vocabulary.vocab_size and one["logprob"] > -1e4]
    return tuple(dict(one, bytes=spelled(one["id"])) for one in known)
`;
