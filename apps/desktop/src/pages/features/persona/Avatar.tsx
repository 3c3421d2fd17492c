import type { PersonaSummary } from '@kohana/core/protocol';

export function Avatar({ persona }: { persona: Pick<PersonaSummary, 'name' | 'avatar'> }) {
  if (persona.avatar) return <img className="persona-avatar" src={persona.avatar} alt="" />;
  return (
    <span className="persona-avatar" aria-hidden>
      {[...persona.name][0]}
    </span>
  );
}
