// Commands on Word files and PDFs.
import { z } from 'zod';
import { command, Id } from './define.ts';

export const officeCommands = {
  'office.saveReply': command(
    "Save a turn's reply in the workspace as a Word file or a PDF, named after its first line. Undo removes it.",
    z.object({ chatId: Id, turnId: Id, format: z.enum(['docx', 'pdf']) }),
    z.object({ path: z.string() }),
  ),
};
