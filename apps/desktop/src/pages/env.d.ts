/// <reference types="vite/client" />

interface Window {
  kohanaShell?: import('@kohana/core/protocol').Shell;
}
