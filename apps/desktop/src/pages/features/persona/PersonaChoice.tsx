import { type ReactNode, useState } from 'react';
import { Row, Select, t, useQuery } from '../../kit/index.ts';
import { usePersonaId } from '../../state/current.ts';

/** For a page about one persona at a time: which one, and the row that chooses it. It starts at the open chat's. */
export function usePersonaChoice(help: string): { personaId: string; choice: ReactNode } {
  const current = usePersonaId();
  const [chosen, choose] = useState<string>();
  const personas = useQuery('persona.list', {}, ['persona.changed']).data?.personas ?? [];
  const personaId = personas.find(({ id }) => id === chosen)?.id ?? current;
  const options = personas.map(({ id, name }) => ({ value: id, label: name }));
  const choice = (
    <Row label={t('角色', 'Persona')} help={help}>
      <Select value={personaId} options={options} onChange={choose} />
    </Row>
  );
  return { personaId, choice };
}
