import { t } from '../kit/index.ts';
import type { Suggestion } from './suggestions.ts';

export const SUGGESTION_LIST = 'suggestions';
export const suggestionId = (index: number) => `suggestion-${index}`;

const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

interface SuggestionListProps {
  items: Suggestion[];
  chosen: Suggestion;
  onAccept(item: Suggestion): void;
}

/** The focus stays in the message field, whose arrow keys move through this list. */
export function SuggestionList({ items, chosen, onAccept }: SuggestionListProps) {
  return (
    <div
      id={SUGGESTION_LIST}
      className="menu suggestions"
      role="listbox"
      aria-label={t('建议', 'Suggestions')}
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map((item, index) => (
        <button
          key={item.insert}
          ref={item === chosen ? bringIntoView : undefined}
          id={suggestionId(index)}
          type="button"
          role="option"
          tabIndex={-1}
          className="menu-item"
          aria-selected={item === chosen}
          onClick={() => onAccept(item)}
        >
          <span className="truncate">{item.label}</span>
          <span className="menu-help truncate">{item.help}</span>
        </button>
      ))}
    </div>
  );
}
