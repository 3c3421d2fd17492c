// The commands and events of the desk, where the user browses and edits the workspace.

import { z } from 'zod';
import { command, event, Id, Nothing, Problem } from './define.ts';
import { Attachment } from './entries.ts';

/** A folder's note (笺): standing instructions for work in that folder. */
export const FOLDER_NOTE = 'jian.md';
export const MAX_EDITABLE_BYTES = 2 * 1024 * 1024;
export const GALLERY_COVERS = ['hills', 'plum', 'waves', 'moon', 'bamboo', 'ginkgo'] as const;

export const DeskEntry = z.object({ name: z.string(), kind: z.enum(['file', 'folder']) });
export type DeskEntry = z.infer<typeof DeskEntry>;

export const Cover = z.union([z.object({ gallery: z.enum(GALLERY_COVERS) }), z.object({ url: z.string() })]);
export type Cover = z.infer<typeof Cover>;

const Colour = z.string().regex(/^#[\da-f]{6}$/);
const CellLook = z.object({ bold: z.boolean(), fill: Colour.optional(), ink: Colour.optional() });
export type CellLook = z.infer<typeof CellLook>;

/** A table's first rows. */
export const Sheet = z.object({
  name: z.string(),
  /** The lines above the header. */
  titles: z.array(z.string()),
  header: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
  totalRows: z.number(),
  /** For a sheet with colours or bold cells. `cells` holds the header and then each row, as places in `all`. */
  looks: z.object({ all: z.array(CellLook), cells: z.array(z.array(z.number())) }).optional(),
});
export type Sheet = z.infer<typeof Sheet>;

export const FilePreview = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('text'),
    text: z.string(),
    /** Names these bytes, for `desk.save`. */
    version: z.string(),
    encoding: z.string(),
    /** `text` is only the start of the file, which therefore cannot be edited. */
    partial: z.boolean(),
    /** For Markdown: where its front matter ends, and the cover named there. */
    markdown: z.object({ bodyStart: z.number(), cover: Cover.optional() }).optional(),
    /** For csv. */
    sheets: z.array(Sheet).optional(),
  }),
  z.object({ kind: z.literal('image') }),
  z.object({ kind: z.literal('pdf') }),
  z.object({
    kind: z.literal('document'),
    markdown: z.string(),
    partial: z.boolean(),
    /** A page can draw this format from the file itself. */
    drawn: z.enum(['docx', 'pptx']).optional(),
  }),
  z.object({ kind: z.literal('sheets'), sheets: z.array(Sheet) }),
  z.object({ kind: z.literal('none'), problem: Problem }),
]);
export type FilePreview = z.infer<typeof FilePreview>;

export const DeskFile = z.object({
  /** Relative to the workspace, or absolute outside it. */
  path: z.string(),
  realPath: z.string(),
  name: z.string(),
  size: z.number(),
  modifiedAt: z.number(),
  /** Where a page can load the bytes, relative to the engine's address. */
  url: z.string(),
  writable: z.boolean(),
});
export type DeskFile = z.infer<typeof DeskFile>;

export const TrashedFile = DeskEntry.extend({ id: Id, path: z.string(), at: z.number() });
export type TrashedFile = z.infer<typeof TrashedFile>;

const Path = z.string().max(4096);
/** With no chat, the desk is `workspace`, or else the workspace that a new chat would get. */
const onDesk = z.object({ chatId: Id.optional(), workspace: Path.optional() });
const atPath = onDesk.extend({ path: Path });
const Name = z.string().max(255);
const Placed = z.object({ path: z.string() });
const atPaths = onDesk.extend({ paths: z.array(Path.min(1)).min(1).max(2000) });
const Ids = z.array(Id).max(100_000);
/** Where each item now is, or was before a delete. */
const Arranged = z.object({ paths: z.array(z.string()), undoId: Id });

export const deskCommands = {
  'desk.list': command(
    "A folder's first entries, folders first, less hidden ones. An empty path is the workspace.",
    atPath.extend({ limit: z.number().int().min(1).max(200_000).default(500) }),
    z.object({ realPath: z.string(), entries: z.array(DeskEntry), total: z.number(), hasNote: z.boolean() }),
  ),
  'desk.watch': command(
    'Have `desk.changed` sent for these folders, in place of those that this watcher named before.',
    onDesk.extend({ watcherId: Id, folders: z.array(Path).max(16) }),
    Nothing,
  ),
  'desk.find': command(
    'Workspace files by a part of their path, the best first. With an empty query, those nearest the top.',
    onDesk.extend({ query: z.string().max(200), limit: z.number().int().min(1).max(200).default(20) }),
    z.object({ files: z.array(z.object({ path: z.string(), name: z.string() })) }),
  ),
  'desk.link': command('A file and its address. The path may be absolute, as a delivered one is.', atPath, DeskFile),
  'desk.open': command('A file, its address and its preview.', atPath, DeskFile.extend({ preview: FilePreview })),
  'desk.save': command(
    'Save a text file in its own encoding, unless it is no longer at `version`. A null version stands for no file.',
    atPath.extend({ text: z.string().max(MAX_EDITABLE_BYTES), version: z.string().nullable() }),
    z.object({ saved: z.boolean(), version: z.string().nullable(), upgraded: z.boolean() }),
  ),
  'desk.create': command(
    'Make a text file, or with no text a folder, under the first free form of this name.',
    onDesk.extend({ folder: Path, name: Name, text: z.string().max(MAX_EDITABLE_BYTES).optional() }),
    Placed,
  ),
  'desk.add': command(
    'Copy an attachment into a folder, under a free name.',
    onDesk.extend({ folder: Path, attachment: Attachment }),
    Placed,
  ),
  'desk.rename': command(
    'Rename a file or folder. A file keeps its extension unless given another. A taken name is refused.',
    atPath.extend({ name: Name }),
    Placed.extend({ undoId: Id }),
  ),
  'desk.move': command('Move into a folder, each under a free name.', atPaths.extend({ folder: Path }), Arranged),
  'desk.copy': command('Copy into a folder, each under a free name.', atPaths.extend({ folder: Path }), Arranged),
  'desk.delete': command("Move to the desk's trash.", atPaths, Arranged),
  'desk.undo': command(
    'Take back one of the last 100 actions since the engine started. Undoing an undo is a redo.',
    z.object({ undoId: Id }),
    Arranged,
  ),
  'desk.trash': command(
    'What was deleted from this workspace, the latest first.',
    onDesk,
    z.object({ items: z.array(TrashedFile) }),
  ),
  'desk.restore': command(
    'Put items from the trash back where they were, under a free name.',
    onDesk.extend({ ids: Ids }),
    Arranged,
  ),
  'desk.purge': command('Delete items in the trash for good.', z.object({ ids: Ids }), Nothing),
  'desk.launch': command("Open a document, picture or recording in the system's program for it.", atPath, Nothing),
  'desk.setCover': command(
    "Set or, with null, remove a Markdown document's cover. A picture is copied into `covers/` beside it.",
    atPath.extend({ cover: z.union([z.enum(GALLERY_COVERS), Attachment]).nullable() }),
    Nothing,
  ),
  'desk.folders': command(
    "The folders in a folder of this computer, by default the user's home, for choosing one.",
    z.object({ path: Path.optional() }),
    z.object({
      path: z.string(),
      parent: z.string().nullable(),
      folders: z.array(z.object({ name: z.string(), path: z.string() })),
    }),
  ),
};

export const deskEvents = {
  'desk.changed': event('Something changed in a watched folder.', z.object({ watcherId: Id, folder: z.string() })),
};
