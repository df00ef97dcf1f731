-- A turn becomes what was asked and what came of it. Its words stay as they were written, and a
-- failure that was worded only in English reads the same in Chinese.
UPDATE turns SET turn = json_object(
    'id', turn -> 'id',
    'at', turn -> 'at',
    'replaced', turn -> 'replaced',
    'ask', json_object(
        'question', turn -> 'question',
        'selection', turn -> 'selection',
        'mode', turn -> 'mode',
        'task', turn -> 'task',
        'thorough', json(iif(turn ->> 'verdict' IS NULL, 'false', 'true')),
        'quotes', json('false')
    ),
    'outcome', json_object(
        'state', json_patch(turn -> 'state', iif(
            turn ->> '$.state.kind' = 'failed',
            json_object('failure', json_object('message_zh', turn ->> '$.state.failure.message')),
            '{}'
        )),
        'destination', turn -> 'destination',
        'answer', turn -> 'answer',
        'answered', json(iif(
            turn ->> '$.state.kind' IN ('complete', 'cut_short')
                AND coalesce(turn ->> 'verdict', 'found') = 'found',
            'true', 'false'
        )),
        'citations', turn -> 'citations',
        'unsupported', json_array(),
        'proposals', json_array(),
        'coverage', turn -> 'coverage',
        'reach', json((
            SELECT json_object('files', count(*), 'read', count(*) FILTER (WHERE value ->> 'read' > 0))
            FROM json_each(turn, '$.coverage')
        )),
        'cost', json((
            SELECT json_object(
                'requests', count(*),
                'tokens', coalesce(sum(s.snapshot ->> '$.manifest.tokens'), 0)
            )
            FROM snapshots s
            WHERE s.session = turns.session AND s.turn = turns.id
                AND s.snapshot ->> 'destination' IS NOT NULL AND s.snapshot ->> 'purpose' != 'summary'
        )),
        'verdict', turn -> 'verdict',
        'notices', json((
            SELECT json_group_array(json(CASE value ->> 'kind'
                WHEN 'file_unavailable' THEN
                    json_set(value, '$.failure.message_zh', value ->> '$.failure.message')
                WHEN 'not_read' THEN
                    json_set(json_remove(value, '$.cause'), '$.failure', json_object(
                        'code', 'incomplete',
                        'message', value ->> 'cause',
                        'message_zh', value ->> 'cause'
                    ))
                ELSE value
            END))
            FROM json_each(turn, '$.notices')
        ))
    )
);

UPDATE review_cells
SET answer = json_set(answer, '$.state.failure.message_zh', answer ->> '$.state.failure.message')
WHERE answer ->> '$.state.kind' = 'failed';
