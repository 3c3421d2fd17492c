import { join } from 'node:path';
import { JsonFile } from '@kohana/core';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';

const Placement = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }).optional(),
  maximized: z.boolean().default(false),
});

const FIRST_SIZE = { width: 1280, height: 820 };

function file() {
  return new JsonFile(join(app.getPath('userData'), 'window.json'), Placement);
}

/** Wholly on the display nearest to where it was, since the display that it was on may be unplugged. */
function fitted(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}

function stored(): z.infer<typeof Placement> {
  try {
    return file().read();
  } catch (error) {
    console.error(String(error));
    return { maximized: false };
  }
}

export function lastPlacement(): { bounds: Partial<Rectangle>; maximized: boolean } {
  const { bounds, maximized } = stored();
  if (bounds) return { bounds: fitted(bounds), maximized };
  const { width, height } = fitted({ x: 0, y: 0, ...FIRST_SIZE });
  return { bounds: { width, height }, maximized };
}

/** A position that cannot be kept is no reason not to close. */
export function keepPlacement(window: BrowserWindow): void {
  try {
    file().update(() => ({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  } catch (error) {
    console.error(String(error));
  }
}
