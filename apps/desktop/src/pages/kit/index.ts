export { run, upload } from '../engine/connection.ts';
export { useAction, useEngineEvent, useQuery } from '../engine/hooks.ts';
export { ProblemError, problemOf } from '../engine/problem.ts';
export { Code } from '../markdown/Code.tsx';
export { Markdown } from '../markdown/Markdown.tsx';
export {
  ensureChat,
  openChat,
  sendMessage,
  updateChat,
  useCurrentChat,
  usePersonaId,
  useWorkspace,
} from '../state/chat.ts';
export { openSettings, showColumn } from '../state/layout.ts';
export { updateSettings, useSettings } from '../state/settings.ts';
export { Button, CopyButton, IconButton } from './Button.tsx';
export { FileChooser, PathChooser } from './Choosers.tsx';
export { confirm, Dialog } from './Dialog.tsx';
export { Diff } from './Diff.tsx';
export { Notice, ProblemNotice, Progress, Spinner } from './Feedback.tsx';
export { Field, Row, Segmented, Select, Switch, TextArea, TextInput } from './Field.tsx';
export { baseName, formatBytes, formatDate, formatDuration, formatNumber } from './format.ts';
export { locale, pick, t, useLanguage } from './language.ts';
export { Menu } from './Menu.tsx';
export { notify, reveal, saveFile, shell } from './platform.ts';
export { Badge, Card, Empty, Fold, Section } from './Surface.tsx';
export { attempt, toast } from './toast.tsx';
