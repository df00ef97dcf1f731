import { mount } from 'svelte';
import App from './App.svelte';
import { toasts } from './state/toasts.svelte';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

// An action with no better place for its failure lets it rise to here.
addEventListener('unhandledrejection', (event) => toasts.fail(event.reason));

mount(App, { target: document.body });
