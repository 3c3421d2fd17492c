import type { ComponentProps } from 'react';
import { Avatar } from '../../kit/Avatar.tsx';

export function Portrait(props: ComponentProps<typeof Avatar>) {
  return (
    <span className="persona-portrait">
      <Avatar {...props} />
    </span>
  );
}
