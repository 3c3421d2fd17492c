import type { PersonaSummary } from '@kohana/core/protocol';

export function Avatar({ persona }: { persona: PersonaSummary | undefined }) {
  if (persona?.avatar) return <img className="avatar" src={persona.avatar} alt="" />;
  return (
    <span className="avatar" aria-hidden>
      {persona ? <span>{[...persona.name][0]}</span> : <span className="blossom" />}
    </span>
  );
}
