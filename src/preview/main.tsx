import { render } from 'preact';
import { App } from './app.tsx';
import './style.css';

render(<App />, document.body.appendChild(document.createElement('div')));
// The key stands there, so this is another project.
addEventListener('hashchange', () => location.reload());
