export interface Address {
  url: string;
  token: string;
}

/** Asked anew for each connection, since a restarted engine may have another token. */
export async function engineAddress(): Promise<Address> {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    // Out of the address bar, so that it is neither bookmarked nor copied; kept for a reload.
    sessionStorage.setItem('token', given);
    history.replaceState(null, '', location.pathname + location.search);
  }
  if (window.kohanaShell) return window.kohanaShell.engine();
  return { url: location.origin, token: sessionStorage.getItem('token') ?? '' };
}

export function fetchEngine({ url, token }: Address, path: string, init: RequestInit = {}): Promise<Response> {
  return fetch(new URL(path, url), { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } });
}
