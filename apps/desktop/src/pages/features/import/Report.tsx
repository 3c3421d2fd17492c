import { IMPORT_PART_NAMES, type ImportReport } from '@kohana/core/protocol';
import { formatNumber, Notice, pick, t } from '../../kit/index.ts';
import './import.css';

export function Report({
  report: { counts, personas, notes, problems },
  isDone,
}: {
  report: ImportReport;
  isDone: boolean;
}) {
  const names = personas.map(({ name }) => name).join(t('、', ', '));
  const faults = [...new Set(problems.map(({ file, problem }) => `${file}${t('：', ': ')}${pick(problem.message)}`))];
  return (
    <>
      <table className="import-counts">
        <thead>
          <tr className="muted small">
            <th scope="col">{t('内容', 'What')}</th>
            <th scope="col">{isDone ? t('已导入', 'Imported') : t('将导入', 'To import')}</th>
            <th scope="col">{t('已经有了', 'Already here')}</th>
          </tr>
        </thead>
        <tbody>
          {counts.map(({ part, added, known }) => (
            <tr key={part}>
              <th scope="row">
                {pick(IMPORT_PART_NAMES[part])} {part === 'personas' && <span className="muted small">{names}</span>}
              </th>
              <td>{formatNumber(added)}</td>
              <td className="muted">{formatNumber(known)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {notes.length > 0 && (
        <ul className="import-list muted small">
          {[...new Set(notes.map((note) => pick(note)))].map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {faults.length > 0 && (
        <Notice tone="warning">
          {t('这些文件有问题，其余内容不受影响：', 'These files have a fault; the rest is not affected:')}
          <ul className="import-list small">
            {faults.map((fault) => (
              <li key={fault}>{fault}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
