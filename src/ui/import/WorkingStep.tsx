import { Modal } from '../controls/Modal.tsx';
import { closeImport, useImport } from './flow.ts';

export function WorkingStep() {
  const { label, share } = useImport((state) => state.progress);
  return (
    <Modal title="Importing" onClose={closeImport} footer={<button onClick={closeImport}>Cancel</button>}>
      <p className="user-text">{label}…</p>
      <progress className="import-progress" aria-label="Import progress" value={share} />
    </Modal>
  );
}
