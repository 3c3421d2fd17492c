import type { CommandInput, CommandName, CommandOutput, EventName, EventOf, Problem } from '@kohana/core/protocol';
import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import { run, subscribe, useConnection } from './connection.ts';
import { problemOf } from './problem.ts';

export function useEngineEvent<Name extends EventName>(name: Name, listener: (event: EventOf<Name>) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => subscribe((event) => event.type === name && hear(event as unknown as EventOf<Name>)), [name]);
}

interface Query<Data> {
  /** Kept while reloading; absent until the first answer for this input. */
  data?: Data;
  problem?: Problem;
  reload(): void;
}

/** Runs a command now, and again after each of `reloadOn` and after a lost connection. A null input runs nothing. */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | null,
  reloadOn: EventName[] = [],
): Query<CommandOutput<Name>> {
  const epoch = useConnection((connection) => connection.epoch);
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ key: string; data?: CommandOutput<Name>; problem?: Problem }>();
  const key = JSON.stringify([name, input]);
  const eventNames = reloadOn.join(' ');

  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for the name and input; `epoch` and `round` ask again
  useEffect(() => {
    if (input === null) return;
    let wanted = true;
    let busy = false;
    let stale = false;
    // A burst of events costs one more request, not one each.
    const load = async () => {
      stale = busy;
      if (busy) return;
      busy = true;
      const next = await run(name, input).then(
        (data) => ({ key, data }),
        (error) => ({ key, problem: problemOf(error) }),
      );
      busy = false;
      if (!wanted) return;
      // A lost connection has its own banner, and its return asks again.
      if (!('problem' in next) || next.problem.code !== 'DISCONNECTED') setAnswer(next);
      if (stale) void load();
    };
    void load();
    const unsubscribe = subscribe((event) => eventNames.split(' ').includes(event.type) && void load());
    return () => {
      wanted = false;
      unsubscribe();
    };
  }, [key, eventNames, epoch, round]);

  const reload = useCallback(() => setRound((count) => count + 1), []);
  return answer?.key === key ? { data: answer.data, problem: answer.problem, reload } : { reload };
}

/** Work that a person starts: `start` never throws, and `problem` is for a `ProblemNotice`. */
export function useAction<Arguments extends unknown[], Result>(work: (...args: Arguments) => Promise<Result>) {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  async function start(...args: Arguments): Promise<Result | undefined> {
    setState({ busy: true });
    try {
      const result = await work(...args);
      setState({ busy: false });
      return result;
    } catch (error) {
      setState({ busy: false, problem: problemOf(error) });
    }
  }
  return { start, ...state };
}
