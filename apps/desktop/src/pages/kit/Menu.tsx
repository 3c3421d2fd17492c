import * as Dropdown from '@radix-ui/react-dropdown-menu';
import { Check, type LucideIcon } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';

interface MenuItem {
  label: string;
  help?: string;
  icon?: LucideIcon;
  /** Given on each item of a choice. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): unknown;
}

interface MenuProps {
  /** A `Button` or `IconButton`. */
  trigger: ReactElement;
  items: (MenuItem | 'separator' | false | undefined)[];
  align?: 'start' | 'end';
}

export function Menu({ trigger, items, align = 'end' }: MenuProps) {
  const button = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const rows = items.map((item, position) => ({ item, position }));
  return (
    <Dropdown.Root modal={false} open={open} onOpenChange={setOpen}>
      <Dropdown.Trigger asChild ref={button}>
        {trigger}
      </Dropdown.Trigger>
      {open && (
        <Dropdown.Portal container={button.current?.closest('dialog')}>
          <Dropdown.Content
            className="menu"
            align={align}
            sideOffset={6}
            collisionPadding={8}
            loop
            // An item that moved the focus on purpose (to a dialog, a field) keeps it there.
            onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
          >
            {rows.map(({ item, position }) => {
              if (!item) return null;
              if (item === 'separator') return <Dropdown.Separator key={position} className="menu-separator" />;
              return (
                <Dropdown.Item
                  key={position}
                  className={item.danger ? 'menu-item menu-danger' : 'menu-item'}
                  disabled={item.disabled}
                  {...(item.checked !== undefined && { role: 'menuitemradio', 'aria-checked': item.checked })}
                  onSelect={() => {
                    // A dialog that the item opens then has somewhere to return the focus to.
                    button.current?.focus();
                    item.onSelect();
                  }}
                >
                  {item.icon && <item.icon />}
                  <span className="grow">
                    <span>{item.label}</span>
                    {item.help && <span className="menu-help">{item.help}</span>}
                  </span>
                  {item.checked && <Check className="menu-check" />}
                </Dropdown.Item>
              );
            })}
          </Dropdown.Content>
        </Dropdown.Portal>
      )}
    </Dropdown.Root>
  );
}
