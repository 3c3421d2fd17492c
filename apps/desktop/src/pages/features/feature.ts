/*
 * A feature adds itself to the window by default-exporting a `PageFeature` from features/NAME/index.ts. That file is
 * part of the first screen, so it names its components with React's `lazy(() => import('./Page.tsx'))`.
 *
 * It finds the chat and the settings in state/, Markdown and Code in markdown/, and the rest in kit/index.ts:
 *   words     t('中文', 'English'), pick(localized), formatBytes, formatDate, baseName
 *   engine    run(name, input), useQuery(name, input, reloadOn), useAction(work), useEngineEvent(name, listener)
 *   widgets   Button, IconButton, Field, TextInput, TextArea, Select, NumberSelect, Switch, Segmented, Dialog,
 *             FormDialog, confirm, Menu, Section, Row, Card, Badge, Empty, Fold, Progress, Spinner, Notice,
 *             ProblemNotice, toast, attempt, Diff, CopyButton, FileChooser, PathChooser
 *   platform  upload, saveFile, reveal, shell
 * Icons are lucide-react's. Styles go in a CSS file beside the component, with the variables of kit/tokens.css and no
 * colours of their own; the classes `stack`, `cluster`, `grow`, `muted`, `small`, `truncate` and `mono` cover most layout.
 */
import type { CardData, CardKind, ChatSummary, EngineEvent, Localized } from '@kohana/core/protocol';
import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';

export interface SettingsPage {
  /** What `openSettings` takes. */
  id: string;
  /** Model is 10, Context and sampling 20, Appearance 80. */
  order: number;
  title: Localized;
  icon: LucideIcon;
  /** Drawn under the title: usually a few `Section`s. */
  page: ComponentType;
}

export interface CardProps<Kind extends CardKind> {
  chatId: string;
  turnId: string;
  cardId: string;
  text: Localized;
  data: CardData<Kind>;
}

export interface PageFeature {
  settings?: SettingsPage[];
  /** A card of any other kind, or whose data does not fit its schema, shows its `text`. */
  cards?: { [Kind in CardKind]?: ComponentType<CardProps<Kind>> };
  /** Drawn above the composer of a chat that exists; it returns null when it has nothing to say. */
  composerBadge?: ComponentType<{ chat: ChatSummary }>;
  /** Drawn at the foot of the first-run guide's first step. */
  firstRun?: ComponentType;
  /** Hears every event, whichever view is open. */
  onEvent?(event: EngineEvent): void;
}
